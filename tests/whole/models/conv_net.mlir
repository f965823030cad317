#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, 0, 0)>
#map3 = affine_map<(d0, d1, d2, d3) -> (d0, d1, 0, 0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<2x3x12x12xf32>) -> tensor<2x4xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant 1.000000e+00 : f32
    %cst_1 = arith.constant 0xFF800000 : f32
    %cst_2 = arith.constant dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>
    %cst_3 = arith.constant dense_resource<torch_tensor_4_8_torch.float32> : tensor<4x8xf32>
    %cst_4 = arith.constant dense_resource<torch_tensor_8_torch.float32_5> : tensor<8xf32>
    %cst_5 = arith.constant dense_resource<torch_tensor_8_1_3_3_torch.float32> : tensor<8x1x3x3xf32>
    %cst_6 = arith.constant dense_resource<torch_tensor_8_torch.float32_4> : tensor<8xf32>
    %cst_7 = arith.constant dense_resource<torch_tensor_8_torch.float32_3> : tensor<8xf32>
    %cst_8 = arith.constant 1.000000e-05 : f64
    %cst_9 = arith.constant dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>
    %cst_10 = arith.constant dense_resource<torch_tensor_8_torch.float32_1> : tensor<8xf32>
    %cst_11 = arith.constant dense_resource<torch_tensor_8_3_3_3_torch.float32> : tensor<8x3x3x3xf32>
    %cst_12 = arith.constant dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>
    %cst_13 = arith.constant 4.000000e+00 : f32
    %padded = tensor.pad %arg0 low[0, 0, 1, 1] high[0, 0, 1, 1] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index, %arg4: index):
      tensor.yield %cst : f32
    } : tensor<2x3x12x12xf32> to tensor<2x3x14x14xf32>
    %0 = tensor.empty() : tensor<2x8x12x12xf32>
    %broadcasted = linalg.broadcast ins(%cst_12 : tensor<8xf32>) outs(%0 : tensor<2x8x12x12xf32>) dimensions = [0, 2, 3] 
    %1 = linalg.conv_2d_nchw_fchw {dilations = dense<1> : vector<2xi64>, strides = dense<1> : vector<2xi64>} ins(%padded, %cst_11 : tensor<2x3x14x14xf32>, tensor<8x3x3x3xf32>) outs(%broadcasted : tensor<2x8x12x12xf32>) -> tensor<2x8x12x12xf32>
    %2 = tensor.empty() : tensor<8xf32>
    %3 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%cst_9 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = arith.truncf %cst_8 : f64 to f32
      %27 = arith.addf %in, %26 : f32
      linalg.yield %27 : f32
    } -> tensor<8xf32>
    %4 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%3 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = math.sqrt %in : f32
      linalg.yield %26 : f32
    } -> tensor<8xf32>
    %5 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%4 : tensor<8xf32>) outs(%2 : tensor<8xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = arith.cmpf one, %in, %cst : f32
      cf.assert %26, "unimplemented: tensor with zero element"
      %27 = arith.divf %cst_0, %in : f32
      linalg.yield %27 : f32
    } -> tensor<8xf32>
    %expanded = tensor.expand_shape %cst_10 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %expanded_14 = tensor.expand_shape %5 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %6 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%1, %expanded : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %26 = arith.subf %in, %in_19 : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x12x12xf32>
    %7 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%6, %expanded_14 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %26 = arith.mulf %in, %in_19 : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x12x12xf32>
    %expanded_15 = tensor.expand_shape %cst_7 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %8 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%7, %expanded_15 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %26 = arith.mulf %in, %in_19 : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x12x12xf32>
    %expanded_16 = tensor.expand_shape %cst_6 [[0, 1, 2]] output_shape [8, 1, 1] : tensor<8xf32> into tensor<8x1x1xf32>
    %9 = linalg.generic {indexing_maps = [#map1, #map2, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%8, %expanded_16 : tensor<2x8x12x12xf32>, tensor<8x1x1xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %26 = arith.addf %in, %in_19 : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x12x12xf32>
    %10 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%9 : tensor<2x8x12x12xf32>) outs(%0 : tensor<2x8x12x12xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = arith.cmpf ugt, %in, %cst : f32
      %27 = arith.select %26, %in, %cst : f32
      linalg.yield %27 : f32
    } -> tensor<2x8x12x12xf32>
    %11 = tensor.empty() : tensor<2x8x6x6xf32>
    %12 = linalg.fill ins(%cst_1 : f32) outs(%11 : tensor<2x8x6x6xf32>) -> tensor<2x8x6x6xf32>
    %13 = tensor.empty() : tensor<2x2xf32>
    %14 = linalg.pooling_nchw_max {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%10, %13 : tensor<2x8x12x12xf32>, tensor<2x2xf32>) outs(%12 : tensor<2x8x6x6xf32>) -> tensor<2x8x6x6xf32>
    %15 = tensor.empty() : tensor<2x8x2x2xf32>
    %broadcasted_17 = linalg.broadcast ins(%cst_4 : tensor<8xf32>) outs(%15 : tensor<2x8x2x2xf32>) dimensions = [0, 2, 3] 
    %collapsed = tensor.collapse_shape %cst_5 [[0, 1], [2], [3]] : tensor<8x1x3x3xf32> into tensor<8x3x3xf32>
    %16 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<1> : vector<2xi64>, strides = dense<2> : vector<2xi64>} ins(%14, %collapsed : tensor<2x8x6x6xf32>, tensor<8x3x3xf32>) outs(%broadcasted_17 : tensor<2x8x2x2xf32>) -> tensor<2x8x2x2xf32>
    %17 = tensor.empty() : tensor<2x8x1x1xf32>
    %18 = linalg.fill ins(%cst : f32) outs(%17 : tensor<2x8x1x1xf32>) -> tensor<2x8x1x1xf32>
    %19 = linalg.generic {indexing_maps = [#map1, #map3], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%16 : tensor<2x8x2x2xf32>) outs(%18 : tensor<2x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = arith.addf %in, %out : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x1x1xf32>
    %20 = linalg.generic {indexing_maps = [#map1, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%19 : tensor<2x8x1x1xf32>) outs(%17 : tensor<2x8x1x1xf32>) {
    ^bb0(%in: f32, %out: f32):
      %26 = arith.divf %in, %cst_13 : f32
      linalg.yield %26 : f32
    } -> tensor<2x8x1x1xf32>
    %collapsed_18 = tensor.collapse_shape %20 [[0], [1, 2, 3]] : tensor<2x8x1x1xf32> into tensor<2x8xf32>
    %21 = tensor.empty() : tensor<8x4xf32>
    %transposed = linalg.transpose ins(%cst_3 : tensor<4x8xf32>) outs(%21 : tensor<8x4xf32>) permutation = [1, 0] 
    %22 = tensor.empty() : tensor<2x4xf32>
    %23 = linalg.fill ins(%cst : f32) outs(%22 : tensor<2x4xf32>) -> tensor<2x4xf32>
    %24 = linalg.matmul ins(%collapsed_18, %transposed : tensor<2x8xf32>, tensor<8x4xf32>) outs(%23 : tensor<2x4xf32>) -> tensor<2x4xf32>
    %25 = linalg.generic {indexing_maps = [#map4, #map5, #map4], iterator_types = ["parallel", "parallel"]} ins(%24, %cst_2 : tensor<2x4xf32>, tensor<4xf32>) outs(%22 : tensor<2x4xf32>) {
    ^bb0(%in: f32, %in_19: f32, %out: f32):
      %26 = arith.addf %in, %in_19 : f32
      linalg.yield %26 : f32
    } -> tensor<2x4xf32>
    return %25 : tensor<2x4xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_4_torch.float32: "0x04000000C9E02DBDE4EEBABCC6C0FBBD54C4783E",
      torch_tensor_4_8_torch.float32: "0x04000000A659993EE4B5313EC6AC683E9BBC01BED2FC81BDC5C0263E54BC6B3D369B413E76469D3D027EA1BE2B8CC7BE20A2CD3E69DC78BEA4D752BCA056D2BDE02166BCCF28733DC6324D3E7DD61EBE30C471BE071E833E89D462BEA2C4AEBEED5D473DDE088B3EDDF2F23D825D8A3DBFFDFDBD85FEFA3D9A393DBE14CE1A3E87D0AA3D",
      torch_tensor_8_torch.float32_5: "0x0400000011547ABED9D98CBEDA68DDBD1BDAB7BDA9B55C3D16F27D3E142C48BDCD19563E",
      torch_tensor_8_1_3_3_torch.float32: "0x04000000BC452D3D522E46BEAC09283E98FA653E77E1013EFF43D73EFA4218BEB3FF28BECADDCD3EAAB68ABEC644A7BE44F15C3D21483CBE6CFB5F3E40FB843E1043843D4E33A4BE0016703BF631D13E048007BD11B663BE1DEB073EFC12ED3D700D28BEAE28E63EC09A74BD3F6E4A3EA8A51A3DCE13EBBD042F85BE6F423B3E12E41BBE8797883D890DEFBE1E1297BDD4C65A3ECD8BA2BC5862A53C00667CBE30D0693EEE1127BEAED3BFBED301BE3E4CBA273EDFB3F7BD1A9093BE64F2C13EF56ECDBD0EB17FBEE3BC153ED80918BEE6A48FBCA2029CBE1878BCBEA7AD83BE2691C73D38AEA4BEB058373E14C305BDD6954EBD3AA53C3EDC2FC8BEAAD38EBE4FBA943D68BC54BE5E05383E881947BE9EC497BE2EE6C5BE4A3E943DF49D373EC065F8BD",
      torch_tensor_8_torch.float32_4: "0x040000002F6D82BD7E3C033E7B2685BD961579BD0C61BF3D13B6E4BCA91A013E7158243E",
      torch_tensor_8_torch.float32_3: "0x0400000008CD483FE95B8E3F9C21803F5784853F18B18A3F1071583FE613823F0F0F5A3F",
      torch_tensor_8_torch.float32_2: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_1: "0x040000000000000000000000000000000000000000000000000000000000000000000000",
      torch_tensor_8_3_3_3_torch.float32: "0x040000006E7DBF3D2CA6613C72A61EBE545D05BD68F66CBE5836083C38D7C83E0987BBBD6614593E98932E3D5BC0D0BD81836B3EF04020BCA39FE2BD200EB13B7FF01E3CC5E42A3E28BA20BE40AF31BEB01DB73DE860283E82C2EB3DE882553D4996F53D3F2D0A3E226DDDBD1808453C64D662BE5E3465BDDFB640BE002684BC8F798FBEF17211BE2A5094BD8083C6BDBD5DC0BD44D02D3E2BE914BEC4858EBDD944893ED6C000BE7DDA86BEC99D093E24F832BC4E1D1A3D4C34913E4C5EA43DD922463D90C3D2BB5E94BD3CD453FFBC618014BE7836C73D0DE808BECD6377BE3DE9133EAD3AADBD5E47B13D851B8C3DC3580BBE4363F5BD8290E83D980FF0BD46C7B7BDEA44243EFB040E3D6528D73C004F593B550F10BE38A3BEBD0600C83DD0A623BEACDAAD3EDBB1013E41D3D1BDBABA493E147C5FBEF7718CBDD43BA3BD924734BED9D6C7BD544234BE48692A3EECDEA5BD37C3933E602A4B3CB623233EB292F5BD2D96F8BDF029483CD6E6573E40C6753BBE4080BEDC640D3EAA5F0F3DB88077BEF99CE33DCFD588BE8ECCB33E6A2BC6BDD9AC18BD3B2A98BD6A206B3E7249F73D835776BE57E2FC3DFB55883ED86C043D7824583D22A1203E935838BC00C584BE1F0D30BEB4EC85BE4041E93C9838923D060F5E3E608AAE3DC94FB53DA24F9BBD9CAAD3BDF473143E7CF6543EFA5EA73E011415BC255D1EBECAB5D03DD33D81BED6F831BEA4907A3E976481BE02FF86BD55B4723E20FE123BE62E593E04FB7FBEA9C29ABDCB9D6C3EC59C943D621B8FBDEC8E503E36EC9C3DF206813DA07A3DBD7FF7AC3BF04BA23D9CF908BEA2A9BCBD574B5C3E744C823E38443D3CB2C41EBE62AB5CBDA03582BD00FABB3D825013BE1E9BAFBE5E4E1E3E9EA484BDF8612EBDEE9713BD0634573C88C1C53DEA5CB7BD6FE277BD6E3B62BE9698D0BCCEDC7D3E5175F13D71D6C4BD170460BD831205BE035AA4BDB2E46E3ECE8682BEF98390BEEA44483D54D086BEB0BF55BC7CB3413C559BCA3D3EF9A13EB4182A3DBE2C143E64035ABD1430DCBD588C133E806E983DA19C6CBE918386BD4C52573D80F70D3E7007F03CCE521BBEEC4C71BEC72B19BE88C9E53D623A753DAD96363D1BF6A6BDA4BD553DBE8865BE78358F3CAA5107BE93028BBD9631AD3D8FF86CBC2C653C3D49FE5EBD51B7FFBDB1330EBD3300123DC4669EBE0BAE913D8BDFA4BD65502C3E",
      torch_tensor_8_torch.float32: "0x04000000F3241A3EC5D9A93D6EE49ABD11CCDCBDB8AE323D4C15DF3D0A7908BEC0F40DBC"
    }
  }
#-}
